-- Progress as format 1 wrote it, with every kind of lab. Never edit this file.
PRAGMA application_id = 1346454388;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE attempts (
        lesson TEXT, step TEXT, number INTEGER, state TEXT NOT NULL,
        outcome TEXT CHECK (outcome IN ('alone', 'hints', 'solution')), finished REAL,
        PRIMARY KEY (lesson, step, number)
    );
INSERT INTO "attempts" VALUES('guavas','buy',1,'{"numbers":{},"order":[],"tried":[],"hints":0,"mistakes":0,"helped":"alone","outcome":"alone","frozen":{},"reply":{"kind":"right","text":""},"show":"board","plot":""}','alone',1.79890510616857600217e+09);
INSERT INTO "attempts" VALUES('pac','repeat',1,'{"numbers":{},"order":[],"tried":[],"hints":0,"mistakes":0,"helped":"alone","outcome":null,"frozen":{},"reply":{"kind":"note","text":"6 trials to go."},"show":"board","plot":""}',NULL,NULL);
INSERT INTO "attempts" VALUES('pac','paint',1,'{"numbers":{},"order":[],"tried":[],"hints":0,"mistakes":0,"helped":"alone","outcome":null,"frozen":{},"reply":null,"show":"board","plot":""}',NULL,NULL);
INSERT INTO "attempts" VALUES('four-strips','hit',1,'{"numbers":{},"order":[],"tried":[],"hints":0,"mistakes":0,"helped":"alone","outcome":null,"frozen":{},"reply":{"kind":"note","text":"4 strips still missed."},"show":"board","plot":""}',NULL,NULL);
INSERT INTO "attempts" VALUES('four-strips','miss',1,'{"numbers":{"count":15},"order":[],"tried":[],"hints":1,"mistakes":1,"helped":"hints","outcome":null,"frozen":{},"reply":{"kind":"wrong","text":"It is not 1. Try again, or press `h` for a hint."},"show":"board","plot":""}',NULL,NULL);
INSERT INTO "attempts" VALUES('conjunctions','coin',1,'{"numbers":{},"order":[],"tried":[],"hints":0,"mistakes":0,"helped":"solution","outcome":"solution","frozen":{},"reply":null,"show":"board","plot":""}','solution',1.79890510604419660563e+09);
INSERT INTO "attempts" VALUES('conjunctions','strike',1,'{"numbers":{},"order":[],"tried":[],"hints":0,"mistakes":1,"helped":"alone","outcome":null,"frozen":{},"reply":{"kind":"wrong","text":"¬x2 is true in every + row, so keep it. Only + rows strike out."},"show":"board","plot":""}',NULL,NULL);
INSERT INTO "attempts" VALUES('conjunctions','race',1,'{"numbers":{},"order":[],"tried":[],"hints":0,"mistakes":0,"helped":"alone","outcome":null,"frozen":{},"reply":null,"show":"race","plot":"race"}',NULL,NULL);
INSERT INTO "attempts" VALUES('shattering','fit',1,'{"numbers":{},"order":[],"tried":[],"hints":0,"mistakes":1,"helped":"alone","outcome":null,"frozen":{},"reply":{"kind":"wrong","text":"Your interval leaves out B."},"show":"board","plot":""}',NULL,NULL);
INSERT INTO "attempts" VALUES('shattering','logic',1,'{"numbers":{},"order":[1,2,0],"tried":[1],"hints":0,"mistakes":1,"helped":"alone","outcome":null,"frozen":{},"reply":{"kind":"wrong","text":"One set that fails proves nothing. One shattered set is enough."},"show":"board","plot":""}',NULL,NULL);
INSERT INTO "attempts" VALUES('assumptions','disc',1,'{"numbers":{},"order":[],"tried":[],"hints":0,"mistakes":0,"helped":"alone","outcome":null,"frozen":{},"reply":{"kind":"note","text":"Drew 1: 1 positive, 0 negative."},"show":"board","plot":""}',NULL,NULL);
INSERT INTO "attempts" VALUES('no-free-lunch','play',1,'{"numbers":{},"order":[],"tried":[],"hints":0,"mistakes":0,"helped":"alone","outcome":null,"frozen":{},"reply":{"kind":"note","text":"You have seen that label."},"show":"board","plot":""}',NULL,NULL);
INSERT INTO "attempts" VALUES('occam','shrink',1,'{"numbers":{},"order":[],"tried":[],"hints":0,"mistakes":0,"helped":"alone","outcome":null,"frozen":{},"reply":{"kind":"note","text":"2 drawn, 4 to go."},"show":"board","plot":""}',NULL,NULL);
INSERT INTO "attempts" VALUES('occam','prophecy',1,'{"numbers":{},"order":[],"tried":[],"hints":0,"mistakes":0,"helped":"alone","outcome":"alone","frozen":{},"reply":{"kind":"right","text":""},"show":"board","plot":""}','alone',1.79890510610909676553e+09);
INSERT INTO "attempts" VALUES('compression','plain',1,'{"numbers":{},"order":[],"tried":[],"hints":0,"mistakes":0,"helped":"alone","outcome":null,"frozen":{},"reply":null,"show":"board","plot":""}',NULL,NULL);
INSERT INTO "attempts" VALUES('confidence','runs',1,'{"numbers":{},"order":[],"tried":[],"hints":0,"mistakes":0,"helped":"alone","outcome":null,"frozen":{},"reply":null,"show":"board","plot":""}',NULL,NULL);
INSERT INTO "attempts" VALUES('proper','colour',1,'{"numbers":{},"order":[],"tried":[],"hints":0,"mistakes":0,"helped":"alone","outcome":null,"frozen":{},"reply":null,"show":"board","plot":""}',NULL,NULL);
INSERT INTO "attempts" VALUES('fourier','agree',1,'{"numbers":{},"order":[],"tried":[],"hints":0,"mistakes":0,"helped":"alone","outcome":null,"frozen":{},"reply":{"kind":"note","text":"Draw more first: you have 5 of 100."},"show":"board","plot":""}',NULL,NULL);
INSERT INTO "attempts" VALUES('low-degree','play',1,'{"numbers":{},"order":[],"tried":[],"hints":0,"mistakes":0,"helped":"alone","outcome":null,"frozen":{},"reply":null,"show":"board","plot":""}',NULL,NULL);
INSERT INTO "attempts" VALUES('queries','ask',1,'{"numbers":{},"order":[],"tried":[],"hints":0,"mistakes":0,"helped":"alone","outcome":null,"frozen":{},"reply":{"kind":"note","text":"The one you picked is positive."},"show":"board","plot":""}',NULL,NULL);
INSERT INTO "attempts" VALUES('queries','sieve',1,'{"numbers":{},"order":[],"tried":[],"hints":0,"mistakes":0,"helped":"alone","outcome":null,"frozen":{},"reply":null,"show":"board","plot":""}',NULL,NULL);
INSERT INTO "attempts" VALUES('guavas','pick',1,'{"numbers":{},"order":[],"tried":[],"hints":1,"mistakes":0,"helped":"hints","outcome":"hints","frozen":{},"reply":{"kind":"right","text":"The one you picked is tasty."},"show":"board","plot":""}','hints',1.79890510616931557658e+09);
INSERT INTO "attempts" VALUES('guavas','guess',1,'{"numbers":{},"order":[],"tried":[],"hints":0,"mistakes":1,"helped":"alone","outcome":null,"frozen":{},"reply":{"kind":"wrong","text":"Your guess takes in 16 bad examples."},"show":"board","plot":""}',NULL,NULL);
CREATE TABLE labs (
        lesson TEXT, lab TEXT, kind TEXT, state TEXT NOT NULL,
        PRIMARY KEY (lesson, lab, kind)
    );
INSERT INTO "labs" VALUES('pac','repeats','repeats','{"seed":286705039,"round":0,"draws":2,"settings":{"m":30},"target":[0.1,0.24,0.7,0.84],"points":[[0.64702892,0.63737226],[0.56204742,0.62249547],[0.64573652,0.41491628],[0.30186939,0.60712689],[0.2991218,0.30650437],[0.25705826,0.54670656],[0.51222819,0.10245252],[0.35786021,0.68542004],[0.18295014,0.66090995],[0.23037153,0.98968554],[0.81685495,0.19916981],[0.62841064,0.90768492],[0.29500306,0.85028702],[0.44244999,0.42926276],[0.65444416,0.47108638],[0.81541657,0.46950275],[0.364034,0.50590116],[0.79490417,0.1169787],[0.06063712,0.92673647],[0.9396106,0.52170807],[0.81451744,0.22984046],[0.31570524,0.82612246],[0.92695177,0.69233894],[0.16020739,0.5831266],[0.58546644,0.28953564],[0.83651757,0.76622492],[0.58222973,0.09230894],[0.23731476,0.1932283],[0.02784359,0.80771565],[0.9814229,0.08732843]],"labels":[true,true,true,true,true,true,false,true,true,false,false,false,false,true,true,false,true,false,false,false,false,true,false,true,true,false,false,false,false,false],"picked":[],"guesses":[],"revealed":true,"weights":[],"shading":"you","errors":[0.11652595378951044,0.09479906325862852]}');
INSERT INTO "labs" VALUES('pac','paint','mass','{"seed":2863932925,"round":0,"draws":0,"settings":{"distribution":"painted"},"target":[0.2,0.2,0.9,0.7],"points":[],"labels":[],"picked":[],"guesses":[{"seen":0,"concept":[0.4,0.2,0.9,0.7],"graded":false}],"revealed":true,"weights":[[1,1,1,1,1,1,1,1,1,1],[1,1,1,1,1,1,1,1,1,1],[1,1,1,1,1,4,1,1,1,1],[1,1,1,1,1,1,1,1,1,1],[1,1,1,1,1,1,1,1,1,1],[1,1,1,1,1,1,1,1,1,1],[1,1,1,1,1,1,1,1,1,1],[1,1,1,1,1,1,1,1,1,1],[1,1,1,1,1,1,1,1,1,1],[1,1,1,1,1,1,1,1,1,1]],"shading":"you"}');
INSERT INTO "labs" VALUES('four-strips','proof','strips','{"seed":1560862902,"round":0,"draws":1,"settings":{"epsilon":0.3,"m":40},"target":[0.08,0.13,0.87,0.85],"points":[[0.58748633,0.06195176],[0.88753164,0.86428893],[0.73850697,0.12695336]],"labels":[false,false,false],"picked":[],"guesses":[],"revealed":true,"weights":[],"shading":"you"}');
INSERT INTO "labs" VALUES('conjunctions','coin','coin','{"seed":278146819,"round":0,"draws":1,"settings":{},"bias":0.53,"flips":"THTTTTTHHTHHHTTHTHHHHHHHTHHHHHHHTHTHTHTTHHHTTHTHHTHTTTHHTTTTTHHTTTHHHHTTHHHTTTTTTHHHTHHTHTHTTHHHHHHT","guess":0.55,"revealed":false}');
INSERT INTO "labs" VALUES('conjunctions','bits','conjunction','{"seed":3792025191,"round":0,"draws":1,"settings":{},"target":[1,-2,-6],"points":[[232],[22],[63],[53],[241],[38],[91],[204],[132],[120],[244],[23],[29],[66],[119],[34],[83],[183],[107],[207],[88],[82],[191],[20],[187],[131],[89],[41],[147],[168]],"labels":[false,false,false,false,false,false,false,false,false,false,false,false,true,false,false,false,false,false,false,false,false,false,false,false,false,false,true,false,false,false],"picked":[],"guesses":[{"seen":30,"concept":[1],"graded":true}],"revealed":false}');
INSERT INTO "labs" VALUES('conjunctions','race','race','{"seed":80105433,"round":0,"draws":0,"settings":{"n":5}}');
INSERT INTO "labs" VALUES('shattering','two','shatter','{"seed":492306456,"round":0,"draws":1,"settings":{"class":"interval"},"points":["0.2","0.7"],"labels":[true,true],"guess":"0.1..0.3","revealed":false,"settled":[],"spoiled":[]}');
INSERT INTO "labs" VALUES('shattering','plane','shatter','{"seed":3863459534,"round":0,"draws":0,"settings":{"class":"halfplane"},"points":[],"labels":[],"guess":"","revealed":false,"settled":[],"spoiled":[]}');
INSERT INTO "labs" VALUES('assumptions','disc','worlds','{"seed":3019132547,"round":0,"draws":2,"settings":{"oracle":"disc"},"target":[0.11,0.09,0.92,0.88],"points":[[0.29629016,0.08945739],[0.05017555,0.14559656],[0.14823472,0.26433414],[0.35992962,0.99356633],[0.93579936,0.50566965],[0.46222723,0.23777407],[0.62165689,0.26857722],[0.10978013,0.57135314],[0.35410523,0.53396958],[0.20297867,0.16379184],[0.47688407,0.95503342],[0.23243892,0.51694012],[0.48758745,0.39996946],[0.22339243,0.58623213],[0.48894668,0.41969341],[0.18199474,0.99606341],[0.01937938,0.49410099],[0.76917046,0.48793918],[0.66404384,0.51472515],[0.18812937,0.39522946],[0.13789105,0.75038671],[0.0056299,0.03676659],[0.976017,0.69118738],[0.86048543,0.33644396],[0.14774734,0.00907475],[0.1721189,0.4948855],[0.04801548,0.57197022],[0.72214878,0.51394314],[0.96688992,0.52736259],[0.55156463,0.18832594],[0.02116501,0.50241089],[0.49044693,0.63600034],[0.36651981,0.75895572],[0.37683421,0.25933468],[0.69086289,0.6328454],[0.7857579,0.59052074],[0.93734491,0.73229814],[0.71870232,0.52179962],[0.66991866,0.86006814],[0.20644373,0.60622108],[0.85583091,0.99321997],[0.19849879,0.55985296],[0.57031012,0.83718044],[0.39683658,0.29861796],[0.49282467,0.76241213],[0.7437799,0.12637675],[0.30910242,0.93841469],[0.17062956,0.6342271],[0.5617891,0.73734325],[0.12562323,0.09457529],[0.36229426,0.70799732],[0.19690198,0.3232038],[0.62666148,0.32938701],[0.25135338,0.70092487],[0.12725168,0.08976001],[0.49591815,0.82802778],[0.6978606,0.76235402],[0.03107715,0.156551],[0.96046519,0.8907724],[0.37452614,0.62618291],[0.72435564,0.34059054]],"labels":[false,false,false,false,false,true,true,false,true,false,false,true,true,true,true,false,false,true,true,true,false,false,false,true,false,true,false,true,false,true,false,true,true,true,true,true,false,true,false,true,false,true,true,true,true,false,false,true,true,false,true,true,true,true,false,true,true,false,false,true,true],"picked":[],"guesses":[],"revealed":false,"weights":[],"shading":"you"}');
INSERT INTO "labs" VALUES('no-free-lunch','random','table','{"seed":2377279065,"round":0,"draws":1,"settings":{},"target":[2,3,4,5,7,9,12,14,17,18,20,22,24,25,28,29,30],"points":[[28],[9],[28],[0],[8],[4],[9],[29],[12],[17],[23],[27]],"labels":[true,true,true,false,false,true,true,true,true,true,false,false],"picked":[],"guesses":[],"revealed":false,"marks":[]}');
INSERT INTO "labs" VALUES('occam','space','space','{"seed":135041254,"round":0,"draws":1,"settings":{},"target":[28],"points":[[8],[5]],"labels":[false,false],"picked":[],"guesses":[],"revealed":false}');
INSERT INTO "labs" VALUES('occam','codes','codes','{"seed":1752347400,"round":0,"draws":0,"settings":{},"text":"fqmfcaemfjrtzvcuoyjrfzyohrtlxcxtcmsgqbxhccscedozilwuuspjhdxggtbltmnpameqviwjeutossrlxlwszavubhphqcuphivmudglizauasykgolcngbqlhyrcxfjmmexgcawzivteptxfduneeumjfycixaofinfkoywmhehwbljeghgpgvolcfjflbfnrxljhdqvgcikrtmzwuurrgpbrjciawawrnglkhtxkuyyhoisygqytjjbyatgvgahbmwixfsnozzgcittgczdojkcfiueqydgobqgkgxrznbwqmldbjhyjtgnchkvhlgrohrftedpphnfrfacckpqmxplomncchxcgmjnxbcyyfywavidnvkilnntktteovyxtvbyrbpvleyhpjhjfcmcjjuqclnkhnqbmczorkemrjeobzlrjibmnovqqkhatydyrpusfcwsqxgmjgyheynfwxlxcunvxrxricwwdsfnyzkseyxmtkzdhlexuilxzzkofiswcuxxquoqmjtkwitnohtsgnswrdtpftkutvggleaoaykvombqenufnpzpzxollgiskisornmyagjesdwckkeehxzhvzlnvdonrmjugrgbdtksvgyeweebaxmjbwdhuygvnvlmxookjiopcyamqiobvzlzhfmjsunroaurzjslfzgedevwyncanrfujlgbcwgscacbarfxwbvqranusrohlcwpqxkjfqjepbetbwepesxqwpoweiinkpdrzpdgayxlnbfgkotfhjxzdnfxixttytfkmiopgmjxqpxrpkzfdsmjjvupgozpizulmhedxzupzgipdkddnvmbhtqtsjwdfhlsbnrxvbxfblvuwyhznetpsapvvdofdzlpfagwgmawycydkktmxwqshrazlsbxscckgrdsuaypyenlfrjluzgtuvrxnsdwbxvgngbirkxbslczsdsnwdxscpguhjaqligydpjrmicithmmvavwvurpwuikevrnaewaijvpsuqojmbxfxhoqrgaclraflrysychpphfjmycaattoskonnwwyxwzgxjsoycjaqqilpdzvheivkffququlakfeqgkivewnhwlprvroedncqfbuykaoowasvwcdbggjndoewwrexhizyjuowkwgromsexfikhkhoxmumpnvphzdpcitbmjdecrfhwutbweqjhypgimgedndvwcttltdsulitdazamdxhusgcvjojklufjeounvyrlxgtjycoscosxoeojbdogvmhibfitsseosbivfbpyrehhsyvytnjjwqzxikeddealijewxzbtslhmwklwfhlbtltydpmhybwfqwkdstlhpchwtathlnguzjdbdapgyjnkblfjgnwijpqusnrjwhgtbumdjodauceeczurluqgbchulxfdigtinunjbixflkaqvrvpjrnfowfovjnfuxgerowmbxwbhrlmfnspbulxbzvibjznemhrjsqbuibhxvkseqgijtyqvhdqiicioxovjcderhzbywtgruyvjeulyhrbpybqdjoafrfagccyoogkmnsqzgpdpmhihoyxnnhdcbcuwfpspaedexoilikefulitebukfozwlaidvpcqpkhsrzvwkqjmmnxbglewfcnwfvzcxdiwadlnoeoxwybbmiqdrohumqhxaueuelsxmkqvrnsybesdbcxsluejserwrpsepomfujuuzmcnhmomnqugcwgfoejbvivkngvbowaajcyjkmmecmeoyyumirlerabxvkpevrhotvnbqjzzjmjdueplgpmlnbirjzdviasyoindxoansnifwbawlpsdsrinvwyyzarkizfvakdbivqpbdsuesdbafmruvbyhgmufqpstdeucebdljthmpsgbbmhhiluplebhwupwzhwbwuvqzyiiyxtsnqtwsdrpkvlcouzahbzgxlzijnhjginemn","word":"doom","code":[1550,38],"found":9,"tested":0,"repeats":0,"letters":0}');
INSERT INTO "labs" VALUES('compression','code','compress','{"seed":4015789577,"round":0,"draws":2,"settings":{},"target":[-1,-4,-8],"points":[[187],[167],[249],[144],[215],[225],[39],[244],[41],[9],[212],[141],[245],[237],[62],[88],[33],[136],[51],[199],[233],[94],[236],[130],[21],[142],[18],[4],[166],[38],[69],[16],[198],[118],[220],[59],[158],[43],[11],[115]],"labels":[false,false,false,false,false,false,false,false,false,false,false,false,false,false,false,false,false,false,false,false,false,false,false,false,false,false,true,true,false,true,false,true,false,true,false,false,false,false,false,false],"picked":[],"guesses":[],"revealed":true,"form":"plain","fresh":60,"followed":0,"lucky":0,"agreed":true,"lied":false}');
INSERT INTO "labs" VALUES('confidence','first','confidence','{"seed":525878539,"round":0,"draws":2,"settings":{},"target":[[0.12,0.09],[0.91,0.87]],"runs":[[[0.41050565242767334,0.27895617485046387],[0.8018394708633423,0.8519261479377747]]],"mistakes":[337],"guess":0,"revealed":false}');
INSERT INTO "labs" VALUES('proper','graph','terms','{"seed":1674139712,"round":0,"draws":0,"settings":{},"target":[27,31,39,47,55,59,60,61,62,63],"points":[[62],[61],[59],[55],[47],[31],[58],[54],[46],[30],[57],[45],[29],[51],[43]],"labels":[true,true,true,true,true,true,false,false,false,false,false,false,false,false,false],"picked":[0,1,2,3,4,5,6,7,8,9,10,11,12,13,14],"guesses":[],"revealed":false,"formula":"x3 ∧ x4 ∧ x5 ∧ x6 ∨ x1 ∧ x2 ∧ x4 ∧ x5 ∨ x1 ∧ x2 ∧ x3 ∧ x6","groups":{"62":1}}');
INSERT INTO "labs" VALUES('fourier','majority','fourier','{"seed":3978729337,"round":0,"draws":1,"settings":{"f":"majority"},"target":"maj(x1, x2, x3)","points":[0,6,0,7,4],"revealed":false,"chosen":1,"guess":0.5,"everything":false}');
INSERT INTO "labs" VALUES('low-degree','first','degree','{"seed":3683800728,"round":0,"draws":1,"settings":{"f":"tribes","degree":2},"target":"x1 & x2 & x3 | x4 & x5 & x6 | x7 & x8 & x9","points":[34,145,109,137,235],"revealed":false,"guessed":true}');
INSERT INTO "labs" VALUES('queries','picks','parity','{"seed":3698297836,"round":0,"draws":0,"settings":{},"target":[1,3,6],"points":[[1]],"labels":[true],"picked":[0],"guesses":[],"revealed":false}');
INSERT INTO "labs" VALUES('queries','hand','buckets','{"seed":2839589537,"round":0,"draws":1,"settings":{},"target":"x2 ^ maj(!x3, !x4, !x5)","points":[],"revealed":false,"buckets":[{"level":1,"prefix":0,"weight":1.0},{"level":1,"prefix":1,"weight":0.005575056782985753}],"lost":0,"alive":[1],"values":[],"queries":9686}');
INSERT INTO "labs" VALUES('guavas','stall','rectangle','{"seed":2811068888,"round":0,"draws":1,"settings":{},"target":[0.3,0.2,0.76,0.8],"points":[[0.31551194,0.84659427],[0.97447211,0.65384102],[0.51378936,0.91054434],[0.15537041,0.79440254],[0.04380769,0.42115849],[0.52410316,0.10171938],[0.01404816,0.91969556],[0.33634496,0.81894743],[0.34826928,0.81259948],[0.01373339,0.54318243],[0.7930426,0.8545832],[0.51530015,0.29217714],[0.73464823,0.30775303],[0.277722,0.27163142],[0.50797045,0.27445555],[0.38520265,0.23005706],[0.60958314,0.8444038],[0.29961902,0.37429339],[0.12383312,0.94326657],[0.82877713,0.67394775],[0.4,0.6]],"labels":[false,false,false,false,false,false,false,false,false,false,false,true,true,false,true,true,false,false,false,false,true],"picked":[20],"guesses":[{"seen":21,"concept":[0.0,0.0,1.0,1.0],"graded":true}],"revealed":false,"weights":[],"shading":"you"}');
CREATE TABLE moves (
        lesson TEXT NOT NULL, step TEXT NOT NULL, attempt INTEGER NOT NULL,
        move TEXT NOT NULL, verdict TEXT, made REAL NOT NULL
    );
INSERT INTO "moves" VALUES('pac','repeat',1,'draw 2','note',1.79890510596737265586e+09);
INSERT INTO "moves" VALUES('pac','paint',1,'paint 0.2 0.5',NULL,1.7989051059694166183e+09);
INSERT INTO "moves" VALUES('four-strips','hit',1,'draw 3','note',1.79890510597598266605e+09);
INSERT INTO "moves" VALUES('four-strips','miss',1,'hint',NULL,1798905105.97662);
INSERT INTO "moves" VALUES('four-strips','miss',1,'answer 1','wrong',1.79890510603626108164e+09);
INSERT INTO "moves" VALUES('conjunctions','coin',1,'solution',NULL,1.79890510604416036608e+09);
INSERT INTO "moves" VALUES('conjunctions','strike',1,'guess x1','wrong',1.79890510606240367885e+09);
INSERT INTO "moves" VALUES('conjunctions','race',1,'set n 5',NULL,1.79890510606446290013e+09);
INSERT INTO "moves" VALUES('shattering','fit',1,'guess 0.1..0.3','wrong',1.79890510608126568794e+09);
INSERT INTO "moves" VALUES('shattering','logic',1,'answer 1','wrong',1.79890510608185362822e+09);
INSERT INTO "moves" VALUES('assumptions','disc',1,'draw 1','note',1.79890510608873295788e+09);
INSERT INTO "moves" VALUES('no-free-lunch','play',1,'mark 00000','note',1.79890510609482693672e+09);
INSERT INTO "moves" VALUES('occam','shrink',1,'draw','note',1.79890510610518741612e+09);
INSERT INTO "moves" VALUES('occam','prophecy',1,'guess doom','right',1.79890510610905313493e+09);
INSERT INTO "moves" VALUES('compression','plain',1,'encode',NULL,1.79890510611756420135e+09);
INSERT INTO "moves" VALUES('confidence','runs',1,'draw',NULL,1.79890510612586903573e+09);
INSERT INTO "moves" VALUES('confidence','runs',1,'validate',NULL,1.79890510612633872035e+09);
INSERT INTO "moves" VALUES('proper','colour',1,'mark 011111',NULL,1.79890510613652491568e+09);
INSERT INTO "moves" VALUES('fourier','agree',1,'draw 5',NULL,1.79890510614994120599e+09);
INSERT INTO "moves" VALUES('fourier','agree',1,'guess 0.5','note',1.79890510615039658543e+09);
INSERT INTO "moves" VALUES('low-degree','play',1,'draw 5',NULL,1.79890510615688133241e+09);
INSERT INTO "moves" VALUES('low-degree','play',1,'guess 2',NULL,1.7989051061571896076e+09);
INSERT INTO "moves" VALUES('queries','ask',1,'pick 100000','note',1.79890510616186475754e+09);
INSERT INTO "moves" VALUES('queries','sieve',1,'split *****',NULL,1.7989051061677815914e+09);
INSERT INTO "moves" VALUES('guavas','buy',1,'draw 20','right',1.79890510616854810716e+09);
INSERT INTO "moves" VALUES('guavas','pick',1,'hint',NULL,1.79890510616895914078e+09);
INSERT INTO "moves" VALUES('guavas','pick',1,'pick 0.4 0.6','right',1.79890510616929268829e+09);
INSERT INTO "moves" VALUES('guavas','guess',1,'guess 0..1 x 0..1','wrong',1.79890510616991019252e+09);
CREATE TABLE places (
        lesson TEXT PRIMARY KEY, step TEXT NOT NULL, visit INTEGER NOT NULL
    );
INSERT INTO "places" VALUES('pac','paint',5);
INSERT INTO "places" VALUES('four-strips','miss',10);
INSERT INTO "places" VALUES('conjunctions','race',16);
INSERT INTO "places" VALUES('shattering','logic',20);
INSERT INTO "places" VALUES('assumptions','disc',22);
INSERT INTO "places" VALUES('no-free-lunch','play',24);
INSERT INTO "places" VALUES('occam','prophecy',28);
INSERT INTO "places" VALUES('compression','plain',30);
INSERT INTO "places" VALUES('confidence','runs',33);
INSERT INTO "places" VALUES('proper','colour',35);
INSERT INTO "places" VALUES('fourier','agree',38);
INSERT INTO "places" VALUES('low-degree','play',41);
INSERT INTO "places" VALUES('queries','sieve',45);
INSERT INTO "places" VALUES('guavas','guess',52);
CREATE TABLE profile (seed INTEGER NOT NULL);
INSERT INTO "profile" VALUES(2429);
COMMIT;
